"""Catches a misspelt element in a descriptor or type system, which would otherwise be passed over in silence.

Order is not checked: Apache's own examples do not follow the order in UIMA's schema.
"""

from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.pipeline.files.xml import Element, place_of, tag_of

_ABOUT = "name description version vendor copyright"
_COMPONENT = "frameworkImplementation externalResourceDependencies resourceManagerConfiguration"
_ENGINE = (
    f"{_COMPONENT} primitive annotatorImplementationName delegateAnalysisEngineSpecifiers flowController "
    "analysisEngineMetaData sofaMappings"
)
_RESOURCE = f"{_COMPONENT} implementationName processingResourceMetaData"
_METADATA = (
    f"{_ABOUT} configurationParameters configurationParameterSettings flowConstraints "
    "typeSystemDescription typePriorities fsIndexCollection fsIndexes capabilities operationalProperties"
)
_CHILDREN = {
    "analysisEngineDescription": _ENGINE,
    "taeDescription": _ENGINE,
    "casConsumerDescription": _RESOURCE,
    "collectionReaderDescription": _RESOURCE,
    "flowControllerDescription": _RESOURCE,
    "analysisEngineMetaData": _METADATA,
    "processingResourceMetaData": _METADATA,
    "delegateAnalysisEngineSpecifiers": "delegateAnalysisEngine",
    "configurationParameters": "configurationParameter configurationGroup commonParameters",
    "configurationGroup": "configurationParameter",
    "commonParameters": "configurationParameter",
    "configurationParameter": "name description type multiValued mandatory overrides externalOverrideName",
    "overrides": "parameter param",
    "configurationParameterSettings": "nameValuePair settingsForGroup",
    "settingsForGroup": "nameValuePair",
    "nameValuePair": "name value",
    "fixedFlow": "node",
    "operationalProperties": "modifiesCas multipleDeploymentAllowed outputsNewCASes",
    "sofaMappings": "sofaMapping",
    "sofaMapping": "componentKey componentSofaName aggregateSofaName",
    "externalResourceDependencies": "externalResourceDependency",
    "externalResourceBindings": "externalResourceBinding",
    "externalResourceBinding": "key resourceName",
    "resourceManagerConfiguration": f"{_ABOUT} import imports externalResources externalResourceBindings",
    "externalResources": "externalResource",
    "capabilities": "capability",
    "capability": "description inputs outputs inputSofas outputSofas languagesSupported preconditions "
    "mimeTypesSupported",
    "cpeDescription": "collectionReader casProcessors cpeConfig resourceManagerConfiguration",
    "casProcessors": "casProcessor",
    "typeSystemDescription": f"{_ABOUT} imports types",
    "imports": "import",
    "types": "typeDescription",
    "typeDescription": "name description supertypeName features allowedValues",
    "features": "featureDescription",
    "featureDescription": "name description rangeTypeName elementType multipleReferencesAllowed",
}


def check_elements(root: Element) -> None:
    problems = []
    for parent in root.iter(*(f"{{*}}{tag}" for tag in _CHILDREN)):
        allowed = _CHILDREN[tag_of(parent)].split()
        problems += [
            f"{place_of(child)}: unknown element <{tag_of(child)}>; {suggest(tag_of(child), allowed)}"
            for child in parent
            if tag_of(child) not in allowed
        ]
    if problems:
        raise ConfigurationError(*problems)
