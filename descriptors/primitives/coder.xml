<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>casflow.annotators.coding:Coder</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>Coder</name>
    <description>Gives each uncoded drug and condition the code and name of the vocabulary term in its span.</description>
    <typeSystemDescription>
      <imports>
        <import name="casflow.typesystems.clinical"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>casflow.type.Term</type>
        </inputs>
        <outputs>
          <feature>casflow.type.Drug:code</feature>
          <feature>casflow.type.Drug:otherCodes</feature>
          <feature>casflow.type.Drug:name</feature>
          <feature>casflow.type.Drug:ingredient</feature>
          <feature>casflow.type.Drug:classes</feature>
          <feature>casflow.type.Condition:code</feature>
          <feature>casflow.type.Condition:otherCodes</feature>
          <feature>casflow.type.Condition:name</feature>
          <feature>casflow.type.Condition:classes</feature>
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
