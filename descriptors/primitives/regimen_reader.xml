<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.regimens:RegimenReader</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>RegimenReader</name>
    <description>Works out each entry's dose, schedule and daily dose from its fields, or says why it leaves them blank.</description>
    <configurationParameters>
      <configurationParameter>
        <name>extra_ceilings</name>
        <description>Tables of highest doses: ingredient, unit, dose and day. They win over ours.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>ceiling_margin</name>
        <description>A dose over this many times its ceiling is left blank. Default: 2.</description>
        <type>Float</type>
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
          <type>casflow.type.Drug</type>
        </inputs>
        <outputs>
          <type>casflow.type.Regimen</type>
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
