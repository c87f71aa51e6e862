<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.medications:ReasonFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ReasonFinder</name>
    <description>Chooses each drug's reasons among the conditions near it, also in earlier sentences and problem headings.</description>
    <configurationParameters>
      <configurationParameter>
        <name>model</name>
        <description>The weights of the classifier that chooses. Default: casflow/annotators/medications/models/find_reason.npz.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>phrase_model</name>
        <description>The weights of the tagger that proposes. Default: casflow/annotators/medications/models/find_reason.phrases.npz.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>indication_tables</name>
        <description>More tables with the columns drugs and treats.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>threshold</name>
        <description>The chance from which a phrase is a drug's reason. Default: 0.4.</description>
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
          <type>casflow.type.Condition</type>
          <type>casflow.type.FieldLink</type>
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
