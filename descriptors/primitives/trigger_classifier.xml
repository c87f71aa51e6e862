<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.triggers:TriggerClassifier</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>TriggerClassifier</name>
    <description>Scores each candidate pair by the phrases around it, such as "due to", "held in view of" or "treated with".</description>
    <configurationParameters>
      <configurationParameter>
        <name>table</name>
        <description>The trigger table. Default: casflow/annotators/triggers/triggers.tsv.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>extra_tables</name>
        <description>Trigger tables to use as well.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>extra_pharmacology</name>
        <description>More tables of what drugs cause and treat, for the triggers that ask.</description>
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
          <type>casflow.type.CandidatePair</type>
        </inputs>
        <outputs>
          <type>casflow.type.Trigger</type>
          <feature>casflow.type.CandidatePair:trigger</feature>
          <feature>casflow.type.CandidatePair:triggerStrength</feature>
          <feature>casflow.type.CandidatePair:negationStrength</feature>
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
