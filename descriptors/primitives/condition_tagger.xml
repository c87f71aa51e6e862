<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.conditions:ConditionTagger</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ConditionTagger</name>
    <description>Finds diseases, symptoms, signs and abnormal findings with a MaxEnt tagger over words and vocabulary terms.</description>
    <configurationParameters>
      <configurationParameter>
        <name>model</name>
        <description>The tagger's weights. Default: casflow/annotators/conditions/model.npz.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>eagerness</name>
        <description>Above 0 it finds more conditions, below 0 only surer ones. Default: 0.0.</description>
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
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>casflow.type.Section</type>
          <type>casflow.type.Heading</type>
          <type>casflow.type.Term</type>
        </inputs>
        <outputs>
          <type>casflow.type.Condition</type>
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
