<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.cases:CaseBuilder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>CaseBuilder</name>
    <description>Gathers a note's adverse events into one case for each suspect and harm, and describes each from the whole note.</description>
    <configurationParameters>
      <configurationParameter>
        <name>extra_cues</name>
        <description>More phrases for the details of a case.</description>
        <type>String</type>
        <multiValued>true</multiValued>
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
          <type>casflow.type.Drug</type>
        </inputs>
        <outputs>
          <type>casflow.type.AdverseEventCase</type>
          <type>casflow.type.CaseCue</type>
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
