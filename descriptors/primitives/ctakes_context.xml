<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.ctakes:CtakesContext</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>CtakesContext</name>
    <description>Gives converted mentions cTAKES's polarity, uncertainty, history, subject, allergy and status change.</description>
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
          <type>casflow.type.Drug</type>
          <type>casflow.type.Condition</type>
        </inputs>
        <outputs>
          <feature>casflow.type.Condition:negated</feature>
          <feature>casflow.type.Condition:uncertain</feature>
          <feature>casflow.type.Condition:historical</feature>
          <feature>casflow.type.Condition:hypothetical</feature>
          <feature>casflow.type.Condition:family</feature>
          <feature>casflow.type.Condition:negationStrength</feature>
          <feature>casflow.type.Condition:cue</feature>
          <feature>casflow.type.Drug:status</feature>
          <feature>casflow.type.Drug:action</feature>
          <feature>casflow.type.Drug:cue</feature>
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
