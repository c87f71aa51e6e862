<?xml version="1.0" encoding="UTF-8"?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="orders"><import location="primitives/order_reader.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_others"><import location="primitives/field_finder.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_duration"><import location="primitives/duration_finder.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="linker"><import location="primitives/linker.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_reason"><import location="primitives/reason_finder.xml"/></delegateAnalysisEngine>
    <delegateAnalysisEngine key="sig"><import location="primitives/sig_normaliser.xml"/></delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>medication_entries</name>
    <description>Gives drugs their fields and reasons, as entries with normalised values.</description>
    <flowConstraints>
      <fixedFlow>
        <node>orders</node>
        <node>find_others</node>
        <node>find_duration</node>
        <node>linker</node>
        <node>find_reason</node>
        <node>sig</node>
      </fixedFlow>
    </flowConstraints>
    <capabilities>
      <capability>
        <inputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>casflow.type.Section</type>
          <type>casflow.type.Drug</type>
          <type>casflow.type.Condition</type>
        </inputs>
        <outputs>
          <type>casflow.type.MedicationField</type>
          <type>casflow.type.FieldLink</type>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>
