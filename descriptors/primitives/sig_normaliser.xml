<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.sig:SigNormaliser</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>SigNormaliser</name>
    <description>Gives doses, routes, frequencies and durations their values, and leaves blank what has two readings.</description>
    <configurationParameters>
      <configurationParameter>
        <name>extra_units</name>
        <description>Tables of more units: spelling, ucum, measure.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>extra_routes</name>
        <description>Tables of more routes: phrase, route, implied.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>od_is_daily</name>
        <description>Read "OD" as once daily even where nothing in the entry rules out the right eye. Default: false.</description>
        <type>Boolean</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
    </configurationParameters>
    <typeSystemDescription>
      <imports>
        <import name="casflow.typesystems.clinical"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>casflow.type.MedicationField</type>
          <type>casflow.type.FieldLink</type>
        </inputs>
        <outputs>
          <feature>casflow.type.MedicationField:low</feature>
          <feature>casflow.type.MedicationField:high</feature>
          <feature>casflow.type.MedicationField:unit</feature>
          <feature>casflow.type.MedicationField:measure</feature>
          <feature>casflow.type.MedicationField:route</feature>
          <feature>casflow.type.MedicationField:perDayLow</feature>
          <feature>casflow.type.MedicationField:perDayHigh</feature>
          <feature>casflow.type.MedicationField:asNeeded</feature>
          <feature>casflow.type.MedicationField:days</feature>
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
