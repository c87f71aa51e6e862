<?xml version="1.0" encoding="UTF-8"?>
<!-- Reads the folder "notes" and writes the folder "out", both in the working directory. Copy it to start your own. -->
<cpeDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <collectionReader>
    <collectionIterator>
      <descriptor><import name="casflow.descriptors.primitives.file_reader"/></descriptor>
    </collectionIterator>
  </collectionReader>
  <casProcessors casPoolSize="3" processingUnitThreadCount="1">
    <casProcessor deployment="integrated" name="clinical">
      <descriptor><import name="casflow.descriptors.clinical"/></descriptor>
    </casProcessor>
    <casProcessor deployment="integrated" name="writer">
      <descriptor><import name="casflow.descriptors.primitives.file_writer"/></descriptor>
      <configurationParameterSettings>
        <nameValuePair>
          <name>formats</name>
          <value><array><string>csv</string><string>jsonl</string></array></value>
        </nameValuePair>
      </configurationParameterSettings>
    </casProcessor>
  </casProcessors>
  <cpeConfig>
    <numToProcess>-1</numToProcess>
    <deployAs>immediate</deployAs>
  </cpeConfig>
</cpeDescription>
