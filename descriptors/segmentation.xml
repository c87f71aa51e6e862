<?xml version="1.0" encoding="UTF-8"?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="tokenizer"><import location="primitives/tokenizer.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="sentences"><import location="primitives/sentence_splitter.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="sections"><import location="primitives/sectioniser.xml"/></delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>segmentation</name>
    <description>Tokens, sentences and sections.</description>
    <flowConstraints>
      <fixedFlow>
        <node>tokenizer</node>
        <node>sentences</node>
        <node>sections</node>
      </fixedFlow>
    </flowConstraints>
    <capabilities>
      <capability>
        <inputs/>
        <outputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>casflow.type.Section</type>
          <type>casflow.type.Heading</type>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>
