<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.proximity:ProximityFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ProximityFinder</name>
    <description>Pairs each condition with the drugs near it, as candidates for the stages that judge them.</description>
    <configurationParameters>
      <configurationParameter>
        <name>reach</name>
        <description>Most sentences between a drug and a condition. Default: 3.</description>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>drugs_per_side</name>
        <description>Most drugs to pair with a condition on each side of it, nearest first. Default: 8.</description>
        <type>Integer</type>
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
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>casflow.type.Drug</type>
          <type>casflow.type.Condition</type>
        </inputs>
        <outputs>
          <type>casflow.type.CandidatePair</type>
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
