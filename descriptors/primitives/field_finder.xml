<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.medications:FieldFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>FieldFinder</name>
    <description>The cascade's find_others: tags the fields around given drugs. Fields that came with the document stay.</description>
    <configurationParameters>
      <configurationParameter>
        <name>model</name>
        <description>The tagger's weights. Default: casflow/annotators/medications/models/find_others.npz.</description>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>greedy</name>
        <description>Take the best tag token by token, instead of the best well-formed sequence. Default: false.</description>
        <type>Boolean</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>features</name>
        <description>The feature groups of a model trained from scratch. F1 to F4b are those of Halgrim et al.: words, their properties with parts of speech, the previous tag, names from training, and `name_lists`. F5 is ours. One of F1, F2, F3, F4a, F4b, F5. Default: F1, F5.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>name_lists</name>
        <description>For training with F4b: files of drug names, one a line. Default: casflow/annotators/gazetteer/data/ndc-names.txt.gz.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>eagerness</name>
        <description>Above 0 it finds more fields, and below 0 fewer, in log odds. Default: 0.2.</description>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>reach</name>
        <description>How many sentences from a drug a field can be. Default: 1.</description>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>kinds</name>
        <description>The fields that a model trained from scratch learns. One of dosage, mode, frequency, duration, reason. Default: dosage, mode, frequency, duration.</description>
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
          <type>casflow.type.Drug</type>
        </inputs>
        <outputs>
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
