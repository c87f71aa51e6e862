<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.layout:ListFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ListFinder</name>
    <description>Finds lists and tables, their items over any number of lines, and each item's cells, remarks and status tag.</description>
    <configurationParameters>
      <configurationParameter>
        <name>extra_columns</name>
        <description>Tables of more column headings, with the columns role and headings. They win over ours.</description>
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
          <type>casflow.type.Section</type>
          <type>casflow.type.Heading</type>
          <type>casflow.type.Term</type>
        </inputs>
        <outputs>
          <type>casflow.type.ItemList</type>
          <type>casflow.type.ListItem</type>
          <type>casflow.type.Cell</type>
          <type>casflow.type.Remark</type>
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
