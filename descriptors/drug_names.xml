<?xml version="1.0" encoding="UTF-8"?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="screen"><import location="primitives/term_screen.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_name"><import location="primitives/name_finder.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="listed_names"><import location="primitives/listed_drug_finder.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="context_type"><import location="primitives/context_classifier.xml"/></delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>drug_names</name>
    <description>Finds the names of drugs, and whether each stands in a list.</description>
    <flowConstraints>
      <fixedFlow>
        <node>screen</node>
        <node>find_name</node>
        <node>listed_names</node>
        <node>context_type</node>
      </fixedFlow>
    </flowConstraints>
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
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>
