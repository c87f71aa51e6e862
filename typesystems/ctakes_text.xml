<?xml version="1.0" encoding="UTF-8"?>
<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <name>cTAKES text subset</name>
  <description>The cTAKES types for documents, segments, sentences and tokens that casflow reads and writes.</description>
  <version>1</version>
  <types>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.structured.DocumentID</name>
      <description>Names the document.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>documentID</name>
          <description>The name.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textspan.Segment</name>
      <description>The body of a section.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>id</name>
          <description>Its kind; SIMPLE_SEGMENT where there is no heading.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>preferredText</name>
          <description>The usual name of that kind.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>tagText</name>
          <description>The heading as written.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textspan.Sentence</name>
      <description>A sentence.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>sentenceNumber</name>
          <description>Counted from 0.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.syntax.BaseToken</name>
      <description>Any token.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>tokenNumber</name>
          <description>Counted from 0.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>partOfSpeech</name>
          <description>A Penn Treebank tag.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.syntax.WordToken</name>
      <description>A word.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.syntax.BaseToken</supertypeName>
      <features>
        <featureDescription>
          <name>capitalization</name>
          <description>0 no capital, 1 the first, 2 some, 3 all.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>numPosition</name>
          <description>0 no digit, 1 first, 2 inside, 3 last.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.syntax.NumToken</name>
      <description>A number.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.syntax.BaseToken</supertypeName>
      <features>
        <featureDescription>
          <name>numType</name>
          <description>1 whole, 2 decimal.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.syntax.PunctuationToken</name>
      <description>A punctuation mark.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.syntax.BaseToken</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.syntax.SymbolToken</name>
      <description>Any other sign.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.syntax.BaseToken</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.syntax.ContractionToken</name>
      <description>The short end of a contraction.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.syntax.BaseToken</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.syntax.NewlineToken</name>
      <description>A line end.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.syntax.BaseToken</supertypeName>
    </typeDescription>
  </types>
</typeSystemDescription>
