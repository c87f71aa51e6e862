<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.relations:RelationSelector</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>RelationSelector</name>
    <description>Turns the candidate pairs that reach the threshold into adverse events.</description>
    <configurationParameters>
      <configurationParameter>
        <name>threshold</name>
        <description>Least confidence of an adverse event. Lower it to miss fewer. Default: 0.5.</description>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>keep_general_terms</name>
        <description>Report "side effects" or "toxicity" even where the drug has a specific event too. Default: false.</description>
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
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <feature>casflow.type.CandidatePair:confidence</feature>
        </inputs>
        <outputs>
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
