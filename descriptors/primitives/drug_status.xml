<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.drug_status:DrugStatus</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>DrugStatus</name>
    <description>Says whether each drug was given, not given or an allergy, and whether it was started, changed, held or stopped.</description>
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
        <name>drop_not_given</name>
        <description>Remove drugs that were not given instead of marking them. Default: false.</description>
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
          <type>casflow.type.Drug</type>
        </inputs>
        <outputs>
          <feature>casflow.type.Drug:status</feature>
          <feature>casflow.type.Drug:action</feature>
          <feature>casflow.type.Drug:cue</feature>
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
