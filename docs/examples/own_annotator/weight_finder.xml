<?xml version="1.0" encoding="UTF-8"?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>weights:WeightFinder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>WeightFinder</name>
    <typeSystemDescription>
      <types>
        <typeDescription>
          <name>example.Weight</name>
          <supertypeName>uima.tcas.Annotation</supertypeName>
          <features>
            <featureDescription>
              <name>kilograms</name>
              <rangeTypeName>uima.cas.Double</rangeTypeName>
            </featureDescription>
          </features>
        </typeDescription>
      </types>
    </typeSystemDescription>
  </analysisEngineMetaData>
</analysisEngineDescription>
