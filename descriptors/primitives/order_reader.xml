<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.orders:OrderReader</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>OrderReader</name>
    <description>Reads medication orders by a grammar, and gives their drugs fields that the taggers do not overrule.</description>
    <configurationParameters>
      <configurationParameter>
        <name>in_prose</name>
        <description>Also read the orders in running text that the grammar understands whole. Default: true.</description>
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
          <type>casflow.type.MedicationField</type>
          <type>casflow.type.FieldLink</type>
          <feature>casflow.type.ListItem:parsed</feature>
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
