<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.mentions:MentionFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>MentionFinder</name>
    <description>Turns vocabulary terms into drugs and conditions, without a trained model.</description>
    <configurationParameters>
      <configurationParameter>
        <name>rule_tables</name>
        <description>More rules, in the form of the table that ships.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>use_rules</name>
        <description>Leave out analytes, headings, and terms that only qualify another word. Default: true.</description>
        <type>Boolean</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>skip_investigations</name>
        <description>Ignore an investigations section up to its first blank line. Default: false.</description>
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
          <type>casflow.type.Section</type>
          <type>casflow.type.Heading</type>
          <type>casflow.type.Term</type>
        </inputs>
        <outputs>
          <type>casflow.type.Drug</type>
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
