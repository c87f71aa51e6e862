<?xml version="1.0" encoding="UTF-8"?>
<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <name>cTAKES mentions subset</name>
  <description>The cTAKES types for mentions, their concepts and their relations that casflow reads and writes.</description>
  <version>1</version>
  <types>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.OntologyConcept</name>
      <description>An entry of a vocabulary.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>codingScheme</name>
          <description>The vocabulary.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>code</name>
          <description>The code in it.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>score</name>
          <description>How well it fits the mention.</description>
          <rangeTypeName>uima.cas.Double</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.UmlsConcept</name>
      <description>An entry with its UMLS concept.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.OntologyConcept</supertypeName>
      <features>
        <featureDescription>
          <name>cui</name>
          <description>The concept.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>preferredText</name>
          <description>Its name.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.IdentifiedAnnotation</name>
      <description>Anything found in the text.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>ontologyConceptArr</name>
          <description>Its concepts.</description>
          <rangeTypeName>uima.cas.FSArray</rangeTypeName>
          <elementType>org.apache.ctakes.typesystem.type.refsem.OntologyConcept</elementType>
        </featureDescription>
        <featureDescription>
          <name>typeID</name>
          <description>1 drug, 2 disorder, 3 finding.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>segmentID</name>
          <description>The id of its segment.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>discoveryTechnique</name>
          <description>1 dictionary, 2 gold, 3 another engine.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>confidence</name>
          <description>From 0 to 1; 0 if none was given.</description>
          <rangeTypeName>uima.cas.Float</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>polarity</name>
          <description>1 affirmed, -1 negated.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>uncertainty</name>
          <description>1 if in doubt.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>conditional</name>
          <description>Whether it only might happen.</description>
          <rangeTypeName>uima.cas.Boolean</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>generic</name>
          <description>Whether it is spoken of in general.</description>
          <rangeTypeName>uima.cas.Boolean</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>subject</name>
          <description>patient, family_member or somebody else.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>historyOf</name>
          <description>1 if from the past.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.EventMention</name>
      <description>Something that happens to a person.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.IdentifiedAnnotation</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.SignSymptomMention</name>
      <description>A sign, symptom or finding.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.EventMention</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.DiseaseDisorderMention</name>
      <description>A disease.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.EventMention</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.relation.Relation</name>
      <description>Any relation.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>category</name>
          <description>Its name.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>discoveryTechnique</name>
          <description>As in a mention.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>confidence</name>
          <description>From 0 to 1.</description>
          <rangeTypeName>uima.cas.Double</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>polarity</name>
          <description>1 affirmed, -1 negated.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.relation.RelationArgument</name>
      <description>One end of a relation.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>argument</name>
          <description>The annotation.</description>
          <rangeTypeName>uima.tcas.Annotation</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>role</name>
          <description>Argument or Related_to.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.relation.BinaryTextRelation</name>
      <description>A relation between two annotations.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.relation.Relation</supertypeName>
      <features>
        <featureDescription>
          <name>arg1</name>
          <description>The first end.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.relation.RelationArgument</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>arg2</name>
          <description>The second end.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.relation.RelationArgument</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.relation.CausesBringsAboutTextRelation</name>
      <description>The first causes the second.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.relation.BinaryTextRelation</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.relation.ManagesTreatsTextRelation</name>
      <description>The first treats the second.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.relation.BinaryTextRelation</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.relation.IsIndicatedForTextRelation</name>
      <description>The first is given for the second.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.relation.BinaryTextRelation</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.sideeffect.type.SideEffectAnnotation</name>
      <description>What the side-effect module finds.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>drug</name>
          <description>The cause.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.IdentifiedAnnotation</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>sideEffect</name>
          <description>The effect.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.IdentifiedAnnotation</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
  </types>
</typeSystemDescription>
