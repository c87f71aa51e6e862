<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="tokenizer">
      <import name="casflow.descriptors.primitives.tokenizer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="sentences">
      <import name="casflow.descriptors.primitives.sentence_splitter"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="sections">
      <import name="casflow.descriptors.primitives.sectioniser"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="gazetteer">
      <import name="casflow.descriptors.primitives.gazetteer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="coder">
      <import name="casflow.descriptors.primitives.coder"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="conditions">
      <import name="casflow.descriptors.primitives.condition_tagger"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="context">
      <import name="casflow.descriptors.primitives.condition_context"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="screen">
      <import name="casflow.descriptors.primitives.term_screen"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_name">
      <import name="casflow.descriptors.primitives.name_finder"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="context_type">
      <import name="casflow.descriptors.primitives.context_classifier"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="status">
      <import name="casflow.descriptors.primitives.drug_status"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="status_model">
      <import name="casflow.descriptors.primitives.status_classifier"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_others">
      <import name="casflow.descriptors.primitives.field_finder"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_duration">
      <import name="casflow.descriptors.primitives.duration_finder"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="linker">
      <import name="casflow.descriptors.primitives.linker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="find_reason">
      <import name="casflow.descriptors.primitives.reason_finder"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="sig">
      <import name="casflow.descriptors.primitives.sig_normaliser"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="proximity">
      <import name="casflow.descriptors.primitives.proximity_finder"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="triggers">
      <import name="casflow.descriptors.primitives.trigger_classifier"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="pairs">
      <import name="casflow.descriptors.primitives.pair_classifier"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="reconciler">
      <import name="casflow.descriptors.primitives.reason_reconciler"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="relations">
      <import name="casflow.descriptors.primitives.relation_selector"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>clinical</name>
    <description>Medication entries, conditions and adverse drug events, with every stage at its best.</description>
    <configurationParameters>
      <configurationParameter>
        <name>sections_extra_headings</name>
        <description>Tables of more headings, with the columns category and heading. They win over ours.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>sections/extra_headings</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>gazetteer_drug_vocabularies</name>
        <description>Your drug vocabularies: files or release folders.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>gazetteer/drug_vocabularies</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>gazetteer_synonym_lists</name>
        <description>Files of lines such as "gastrointestinal: GI".</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>gazetteer/synonym_lists</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>gazetteer_blocked_lists</name>
        <description>Files of terms that must not match, one a line.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>gazetteer/blocked_lists</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>context_extra_rules</name>
        <description>More cue tables. A phrase in one of them replaces ours.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>context/extra_rules</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>screen_rule_tables</name>
        <description>More rules, in the form of the table that ships.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>screen/rule_tables</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>status_extra_rules</name>
        <description>More cue tables. A phrase in one of them replaces ours.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>status/extra_rules</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>sig_extra_routes</name>
        <description>Tables of more routes: phrase, route, implied.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>sig/extra_routes</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>triggers_extra_tables</name>
        <description>Trigger tables to use as well.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>triggers/extra_tables</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>reconciler_sources</name>
        <description>Only reasons from these sources can be withdrawn. Default: find_reason.</description>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>reconciler/sources</parameter>
        </overrides>
      </configurationParameter>
      <configurationParameter>
        <name>relations_threshold</name>
        <description>Least confidence of an adverse event. Lower it to miss fewer. Default: 0.5.</description>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>relations/threshold</parameter>
        </overrides>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>sections_extra_headings</name>
        <value>
          <array>
            <string>tables/headings.csv</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>gazetteer_drug_vocabularies</name>
        <value>
          <array>
            <string>tables/formulary.csv</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>gazetteer_synonym_lists</name>
        <value>
          <array>
            <string>tables/synonyms.txt</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>gazetteer_blocked_lists</name>
        <value>
          <array>
            <string>tables/blocked.txt</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>context_extra_rules</name>
        <value>
          <array>
            <string>tables/context.csv</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>screen_rule_tables</name>
        <value>
          <array>
            <string>tables/mentions.tsv</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>status_extra_rules</name>
        <value>
          <array>
            <string>tables/status.csv</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>sig_extra_routes</name>
        <value>
          <array>
            <string>tables/routes.csv</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>triggers_extra_tables</name>
        <value>
          <array>
            <string>tables/triggers.tsv</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>reconciler_sources</name>
        <value>
          <array>
            <string>find_reason</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>relations_threshold</name>
        <value>
          <float>0.3</float>
        </value>
      </nameValuePair>
    </configurationParameterSettings>
    <flowConstraints>
      <fixedFlow>
        <node>tokenizer</node>
        <node>sentences</node>
        <node>sections</node>
        <node>gazetteer</node>
        <node>coder</node>
        <node>conditions</node>
        <node>context</node>
        <node>screen</node>
        <node>find_name</node>
        <node>context_type</node>
        <node>status</node>
        <node>status_model</node>
        <node>find_others</node>
        <node>find_duration</node>
        <node>linker</node>
        <node>find_reason</node>
        <node>sig</node>
        <node>proximity</node>
        <node>triggers</node>
        <node>pairs</node>
        <node>reconciler</node>
        <node>relations</node>
      </fixedFlow>
    </flowConstraints>
    <capabilities>
      <capability>
        <inputs/>
        <outputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>casflow.type.Section</type>
          <type>casflow.type.Heading</type>
          <type>casflow.type.Term</type>
          <feature>casflow.type.Drug:code</feature>
          <feature>casflow.type.Drug:name</feature>
          <feature>casflow.type.Drug:ingredient</feature>
          <feature>casflow.type.Condition:code</feature>
          <feature>casflow.type.Condition:name</feature>
          <type>casflow.type.Condition</type>
          <feature>casflow.type.Condition:negated</feature>
          <feature>casflow.type.Condition:uncertain</feature>
          <feature>casflow.type.Condition:historical</feature>
          <feature>casflow.type.Condition:hypothetical</feature>
          <feature>casflow.type.Condition:family</feature>
          <feature>casflow.type.Condition:negationStrength</feature>
          <feature>casflow.type.Condition:cue</feature>
          <type>casflow.type.Cue</type>
          <feature>casflow.type.Term:doubted</feature>
          <type>casflow.type.Drug</type>
          <feature>casflow.type.Drug:context</feature>
          <feature>casflow.type.Drug:status</feature>
          <feature>casflow.type.Drug:action</feature>
          <feature>casflow.type.Drug:cue</feature>
          <type>casflow.type.MedicationField</type>
          <type>casflow.type.FieldLink</type>
          <feature>casflow.type.MedicationField:low</feature>
          <feature>casflow.type.MedicationField:high</feature>
          <feature>casflow.type.MedicationField:unit</feature>
          <feature>casflow.type.MedicationField:measure</feature>
          <feature>casflow.type.MedicationField:route</feature>
          <feature>casflow.type.MedicationField:perDayLow</feature>
          <feature>casflow.type.MedicationField:perDayHigh</feature>
          <feature>casflow.type.MedicationField:asNeeded</feature>
          <feature>casflow.type.MedicationField:days</feature>
          <type>casflow.type.CandidatePair</type>
          <type>casflow.type.Trigger</type>
          <feature>casflow.type.CandidatePair:trigger</feature>
          <feature>casflow.type.CandidatePair:triggerStrength</feature>
          <feature>casflow.type.CandidatePair:negationStrength</feature>
          <feature>casflow.type.CandidatePair:confidence</feature>
          <feature>casflow.type.CandidatePair:source</feature>
          <type>casflow.type.AdverseEvent</type>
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
