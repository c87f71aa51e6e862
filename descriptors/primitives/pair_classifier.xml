<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.pairs:PairClassifier</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>PairClassifier</name>
    <description>Gives each candidate pair the probability that its drug caused its condition, by a MaxEnt model.</description>
    <configurationParameters>
      <configurationParameter>
        <name>model</name>
        <description>The classifier's weights. Default: casflow/annotators/pairs/model.npz.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>extra_pharmacology</name>
        <description>More tables of what drugs cause and treat.</description>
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
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>casflow.type.Section</type>
          <feature>casflow.type.CandidatePair:triggerStrength</feature>
        </inputs>
        <outputs>
          <feature>casflow.type.CandidatePair:confidence</feature>
          <feature>casflow.type.CandidatePair:source</feature>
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
