<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.medications:Linker</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>Linker</name>
    <description>Gives each dosage, mode, frequency and duration to the drugs that it belongs to, and numbers their entries.</description>
    <configurationParameters>
      <configurationParameter>
        <name>model</name>
        <description>The classifier's weights. Default: casflow/annotators/medications/models/linker.npz.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>threshold</name>
        <description>A field goes to its likeliest drug from this chance on. Default: 0.2.</description>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>sharing_threshold</name>
        <description>It goes to other drugs as well from this chance on. Default: 0.45.</description>
        <type>Float</type>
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
          <type>casflow.type.Section</type>
          <type>casflow.type.Drug</type>
          <type>casflow.type.MedicationField</type>
        </inputs>
        <outputs>
          <type>casflow.type.FieldLink</type>
          <type>casflow.type.MedicationField</type>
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
