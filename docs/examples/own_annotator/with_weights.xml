<?xml version="1.0" encoding="UTF-8"?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="clinical"><import name="casflow.descriptors.clinical"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="weights"><import location="weight_finder.xml"/></delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>clinical, with weights</name>
    <flowConstraints>
      <fixedFlow>
        <node>clinical</node>
        <node>weights</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>
