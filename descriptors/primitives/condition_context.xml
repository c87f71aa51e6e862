<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.negation:ConditionContext</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ConditionContext</name>
    <description>Flags conditions, or any other types, as negated, uncertain, historical, hypothetical or family.</description>
    <configurationParameters>
      <configurationParameter>
        <name>rules</name>
        <description>The built-in cue table: ours, the 2016 paper's, or none. One of clinical, ang2016, none. Default: clinical.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>extra_rules</name>
        <description>More cue tables. A phrase in one of them replaces ours.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>disabled_rules</name>
        <description>The ids of rules to leave out.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>targets</name>
        <description>The types to flag. The key of an earlier step stands for your types that it writes. Default: Condition.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>drop_negated</name>
        <description>Remove negated mentions instead of flagging them. Default: false.</description>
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
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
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
          <type>casflow.type.Cue</type>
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
