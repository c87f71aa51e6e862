<?xml version="1.0" encoding="UTF-8"?>
<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <name>casflow document</name>
  <description>What is known about a document as a whole, which step made what, and the layout.</description>
  <version>2</version>
  <imports>
    <import location="dkpro.xml"/>
  </imports>
  <types>
    <typeDescription>
      <name>casflow.type.Column</name>
      <description>A value that came with the note, such as patient or date, and travels to the output tables.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>name</name>
          <description>The heading of the column.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>value</name>
          <description>The cell, as text.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.Reviewed</name>
      <description>Marks a document that a person has corrected. Pipelines leave its layers alone.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>reviewer</name>
          <description>Who corrected it, if known.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>covers</name>
          <description>The types and TYPE:features that the person could edit, separated by spaces. Pipelines fill in the rest. Unset means all layers.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.Work</name>
      <description>What one step of a pipeline added. A later run of that step replaces it.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>step</name>
          <description>The step's key in its pipeline.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>component</name>
          <description>The name of the step's class.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>settings</name>
          <description>A checksum of its settings.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>reads</name>
          <description>The short names of the types that it read, separated by spaces.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>made</name>
          <description>The structures that it made.</description>
          <rangeTypeName>uima.cas.FSArray</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>layers</name>
          <description>The dense layers that it made whole, each as TYPE=COUNT, separated by spaces.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>filled</name>
          <description>Structures that came with the document, once for each blank feature that it filled.</description>
          <rangeTypeName>uima.cas.FSArray</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>filledFeatures</name>
          <description>Those features, separated by spaces.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.Section</name>
      <description>A heading and the text up to the next one.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>category</name>
          <description>What the section is about, such as medications, allergies, family_history or investigations.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.Heading</name>
      <description>The title that opens a section, with its colon.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.ItemList</name>
      <description>A list or table.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>category</name>
          <description>That of its heading, which holds even where blank lines have ended the section.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.ListItem</name>
      <description>One item of a list or row of a table, over any number of lines.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>list</name>
          <description>Its list.</description>
          <rangeTypeName>casflow.type.ItemList</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>kind</name>
          <description>order, allergy or text.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>status</name>
          <description>What its tags say: active, new, changed, continued, held, stopped or not_given.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>nameBegin</name>
          <description>Where it names its drug.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>parsed</name>
          <description>The grammar has read its order, so the taggers leave it alone.</description>
          <rangeTypeName>uima.cas.Boolean</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.Cell</name>
      <description>One line of a table cell. A cell that wraps is several, with one column number.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>column</name>
          <description>From 1.</description>
          <rangeTypeName>uima.cas.Integer</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>heading</name>
          <description>The column's heading, as written.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>role</name>
          <description>What the column holds, such as drug, dose, frequency, supply or status.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>casflow.type.Remark</name>
      <description>A part of a list item that is no part of the order.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>kind</name>
          <description>status, alias, supply, refill, last_given, pharmacy or note.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
  </types>
</typeSystemDescription>
