<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.ctakes:CtakesMentions</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>CtakesMentions</name>
    <description>Converts cTAKES's medications with their modifiers, its signs and disorders, and the relations between them.</description>
    <configurationParameters>
      <configurationParameter>
        <name>screen</name>
        <description>Leave out what the gazetteer blocks or doubts, and ordinary words that it does not list. Default: false.</description>
        <type>Boolean</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
    </configurationParameters>
    <typeSystemDescription>
      <imports>
        <import name="casflow.typesystems.clinical"/>
        <import name="casflow.typesystems.ctakes"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>org.apache.ctakes.typesystem.type.textsem.MedicationMention</type>
          <type>org.apache.ctakes.typesystem.type.textsem.SignSymptomMention</type>
          <type>org.apache.ctakes.typesystem.type.textsem.DiseaseDisorderMention</type>
        </inputs>
        <outputs>
          <type>casflow.type.Drug</type>
          <type>casflow.type.Condition</type>
          <type>casflow.type.MedicationField</type>
          <type>casflow.type.FieldLink</type>
          <type>casflow.type.AdverseEvent</type>
        </outputs>
      </capability>
    </capabilities>
    <operationalProperties>
      <modifiesCas>true</modifiesCas>
      <multipleDeploymentAllowed>true</multipleDeploymentAllowed>
      <outputsNewCASes>false</outputsNewCASes>
    </operationalProperties>
  </analysisEngineMetaData>
</analysisEngineDescription>
