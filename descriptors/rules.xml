<?xml version="1.0" encoding="UTF-8"?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="segmentation"><import location="segmentation.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="rules"><import location="primitives/rule_annotator.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="rule_context"><import location="primitives/condition_context.xml"/></delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>rules</name>
    <description>Your own types alone, from tables of rules, with their sections and context flags.</description>
    <configurationParameters>
      <configurationParameter>
        <name>context_targets</name>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides><parameter>rule_context/targets</parameter></overrides>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>context_targets</name>
        <value><array><string>rules</string></array></value>
      </nameValuePair>
    </configurationParameterSettings>
    <flowConstraints>
      <fixedFlow>
        <node>segmentation</node>
        <node>rules</node>
        <node>rule_context</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>
