<?xml version="1.0" encoding="UTF-8"?>
<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <name>cTAKES subset</name>
  <description>The part of cTAKES's type system that casflow converts. It merges with those of cTAKES 4 and 7. This file holds the medication types.</description>
  <version>1</version>
  <imports>
    <import location="ctakes_text.xml"/>
    <import location="ctakes_mentions.xml"/>
  </imports>
  <types>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationMention</name>
      <description>A drug with one regimen.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.EventMention</supertypeName>
      <features>
        <featureDescription>
          <name>medicationStrength</name>
          <description>The amount in one unit.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationStrengthModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>medicationDosage</name>
          <description>How many units.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationDosageModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>medicationForm</name>
          <description>Tablet, cream and so on.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationFormModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>medicationRoute</name>
          <description>The way in.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationRouteModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>medicationFrequency</name>
          <description>How often.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationFrequencyModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>medicationDuration</name>
          <description>For how long.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationDurationModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>medicationStatusChange</name>
          <description>Started, stopped or changed.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationStatusChangeModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>medicationAllergy</name>
          <description>Whether it is named as an allergy.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.MedicationAllergyModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>dose</name>
          <description>The amount, in the newer set of modifiers.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.DoseModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>dosageCount</name>
          <description>How many units, in the newer set.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.DosageCountModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>form</name>
          <description>The form, in the newer set.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.FormModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>route</name>
          <description>The route, in the newer set.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.RouteModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>frequency</name>
          <description>How often, in the newer set.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.FrequencyModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>duration</name>
          <description>For how long, in the newer set.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.DurationModifier</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>statusChange</name>
          <description>The change, in the newer set.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.textsem.StatusChangeModifier</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.Modifier</name>
      <description>A detail of a mention. It need not be indexed, and spans 0-0 where it has a value but no place.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.IdentifiedAnnotation</supertypeName>
      <features>
        <featureDescription>
          <name>normalizedForm</name>
          <description>Its value.</description>
          <rangeTypeName>org.apache.ctakes.typesystem.type.refsem.Attribute</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>category</name>
          <description>The value as one string.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationAllergyModifier</name>
      <description>Marks an allergy.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
      <features>
        <featureDescription>
          <name>indicated</name>
          <description>Whether there is one.</description>
          <rangeTypeName>uima.cas.Boolean</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationStrengthModifier</name>
      <description>The amount in one unit.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationDosageModifier</name>
      <description>How many units.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationFormModifier</name>
      <description>Tablet, cream and so on.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationRouteModifier</name>
      <description>The way in.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationFrequencyModifier</name>
      <description>How often.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationDurationModifier</name>
      <description>For how long.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.MedicationStatusChangeModifier</name>
      <description>Started, stopped or changed.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.DoseModifier</name>
      <description>An amount.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.DosageCountModifier</name>
      <description>A number of units.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.FormModifier</name>
      <description>A form.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.RouteModifier</name>
      <description>A route.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.FrequencyModifier</name>
      <description>A schedule.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.DurationModifier</name>
      <description>A length of time.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.textsem.StatusChangeModifier</name>
      <description>A change.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.textsem.Modifier</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.Element</name>
      <description>What mentions stand for.</description>
      <supertypeName>uima.cas.TOP</supertypeName>
      <features>
        <featureDescription>
          <name>mentions</name>
          <description>All the places where the text says it.</description>
          <rangeTypeName>uima.cas.FSArray</rangeTypeName>
          <elementType>org.apache.ctakes.typesystem.type.textsem.IdentifiedAnnotation</elementType>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.Attribute</name>
      <description>The value of a modifier.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.Element</supertypeName>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.MedicationStrength</name>
      <description>An amount.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.Attribute</supertypeName>
      <features>
        <featureDescription>
          <name>number</name>
          <description>The figure.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>unit</name>
          <description>The unit.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.MedicationFrequency</name>
      <description>So many times in a period.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.Attribute</supertypeName>
      <features>
        <featureDescription>
          <name>number</name>
          <description>The times.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>unit</name>
          <description>The period, or as-needed.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.MedicationDosage</name>
      <description>A number of units.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.Attribute</supertypeName>
      <features>
        <featureDescription>
          <name>value</name>
          <description>The figure.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.MedicationRoute</name>
      <description>A route.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.Attribute</supertypeName>
      <features>
        <featureDescription>
          <name>value</name>
          <description>Such as oral.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.MedicationDuration</name>
      <description>A length of time.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.Attribute</supertypeName>
      <features>
        <featureDescription>
          <name>value</name>
          <description>As written.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
    <typeDescription>
      <name>org.apache.ctakes.typesystem.type.refsem.MedicationStatusChange</name>
      <description>A change.</description>
      <supertypeName>org.apache.ctakes.typesystem.type.refsem.Attribute</supertypeName>
      <features>
        <featureDescription>
          <name>value</name>
          <description>start, stop, increase, decrease, change or noChange.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
  </types>
</typeSystemDescription>
