import java.util.*;
import org.apache.uima.UIMAFramework;
import org.apache.uima.analysis_engine.AnalysisEngineDescription;
import org.apache.uima.analysis_engine.metadata.FixedFlow;
import org.apache.uima.resource.*;
import org.apache.uima.resource.metadata.*;
import org.apache.uima.util.XMLInputSource;

/** Prints the value that Java UIMA gives each parameter of each primitive in an aggregate's flow. */
public class ResolvedSettings {
  public static void main(String[] files) throws Exception {
    for (String file : files) {
      AnalysisEngineDescription root = UIMAFramework.getXMLParser().parseAnalysisEngineDescription(new XMLInputSource(file));
      root.resolveImports(UIMAFramework.newDefaultResourceManager());
      ConfigurationManager manager = UIMAFramework.newConfigurationManager();
      manager.setSession(new org.apache.uima.resource.impl.Session_impl());
      visit(file, "/", root, manager);
    }
  }

  static void visit(String file, String context, AnalysisEngineDescription engine, ConfigurationManager manager) throws Exception {
    manager.createContext(context, engine.getMetaData(), null);
    if (!engine.isPrimitive()) {
      Map<String, ResourceSpecifier> delegates = engine.getDelegateAnalysisEngineSpecifiers();
      FixedFlow flow = (FixedFlow) engine.getAnalysisEngineMetaData().getFlowConstraints();
      for (String key : flow == null ? delegates.keySet() : new HashSet<>(Arrays.asList(flow.getFixedFlow())))
        visit(file, context + key + "/", (AnalysisEngineDescription) delegates.get(key), manager);
      return;
    }
    ConfigurationParameterDeclarations declared = engine.getMetaData().getConfigurationParameterDeclarations();
    List<ConfigurationParameter> parameters = new ArrayList<>(Arrays.asList(declared.getConfigurationParameters()));
    parameters.addAll(Arrays.asList(declared.getCommonParameters()));
    List<String> groups = new ArrayList<>(Arrays.asList(""));
    for (ConfigurationGroup group : declared.getConfigurationGroups()) {
      parameters.addAll(Arrays.asList(group.getConfigurationParameters()));
      groups.addAll(Arrays.asList(group.getNames()));
    }
    for (String group : groups)
      for (ConfigurationParameter parameter : parameters) {
        String name = context + parameter.getName();
        Object value = group.isEmpty() ? manager.getConfigParameterValue(name) : manager.getConfigParameterValue(name, group);
        if (value instanceof Object[]) value = Arrays.toString((Object[]) value).replaceAll("^.|.$", "");
        if (value != null) System.out.println(String.join("\t", file, group, name, value.toString()));
      }
  }
}
