<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.reconciler:ReasonReconciler</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ReasonReconciler</name>
    <description>Withdraws a reason that is likelier to be what the drug caused: "stopped simvastatin for myalgia".</description>
    <configurationParameters>
      <configurationParameter>
        <name>sources</name>
        <description>The keys of the steps whose reasons can be withdrawn; by default, those of any ReasonFinder.</description>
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
          <type>casflow.type.FieldLink</type>
          <feature>casflow.type.CandidatePair:confidence</feature>
        </inputs>
        <outputs>
          <type>casflow.type.MedicationField</type>
          <type>casflow.type.FieldLink</type>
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
