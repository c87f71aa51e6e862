<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.orders:ListedDrugFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ListedDrugFinder</name>
    <description>Makes a drug of the name that opens each item of a medication list, also where no vocabulary has it.</description>
    <typeSystemDescription>
      <imports>
        <import name="casflow.typesystems.clinical"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <type>casflow.type.Term</type>
          <type>casflow.type.Drug</type>
        </inputs>
        <outputs>
          <type>casflow.type.Drug</type>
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
