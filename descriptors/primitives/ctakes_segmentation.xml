<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.ctakes:CtakesSegmentation</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>CtakesSegmentation</name>
    <description>Takes tokens with their parts of speech, sentences and sections from cTAKES, where the document has none of ours.</description>
    <configurationParameters>
      <configurationParameter>
        <name>extra_segments</name>
        <description>Tables of more segment names, with the columns category and name. They win over ours.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
    </configurationParameters>
    <typeSystemDescription>
      <imports>
        <import name="casflow.typesystems.clinical"/>
        <import name="casflow.typesystems.ctakes"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>org.apache.ctakes.typesystem.type.syntax.BaseToken</type>
          <type>org.apache.ctakes.typesystem.type.textspan.Sentence</type>
          <type>org.apache.ctakes.typesystem.type.textspan.Segment</type>
        </inputs>
        <outputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>casflow.type.Section</type>
          <type>casflow.type.Heading</type>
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
