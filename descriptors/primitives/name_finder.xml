<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.medications:NameFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>NameFinder</name>
    <description>The cascade's find_name: tags the names of drugs. Drugs that came with the document stay.</description>
    <configurationParameters>
      <configurationParameter>
        <name>model</name>
        <description>The tagger's weights. Default: casflow/annotators/medications/models/find_name.npz.</description>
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
        <description>The feature groups of a model trained from scratch. F1 to F4b are those of Halgrim et al.: words, their properties with parts of speech, the previous tag, names from training, and `name_lists`. F5 is ours. One of F1, F2, F3, F4a, F4b, F5. Default: F1, F4b, F5.</description>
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
        <description>Above 0 it finds more names, and below 0 fewer, in log odds. Default: 0.0.</description>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>trust</name>
        <description>The log odds added for a vocabulary term, or taken away if the rules doubt it. Default: 1.5.</description>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>needs_evidence</name>
        <description>A name in no vocabulary needs a dose, a verb of giving or a place in a list, somewhere in the note. Default: true.</description>
        <type>Boolean</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>plain_words</name>
        <description>For training: files of ordinary words, which start a name only as a vocabulary term or as in training. Default: casflow/annotators/gazetteer/data/ordinary-words.txt.gz, casflow/annotators/medications/training/not_drugs.txt.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>given_only</name>
        <description>Learn only the drugs that were given, and find none in family and allergy sections, as i2b2 asks. Default: false.</description>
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
          <type>casflow.type.Section</type>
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
