import java.io.*;
import java.util.*;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.*;
import org.apache.uima.cas.impl.*;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.*;

/**
 * Prints what Java UIMA reads, strictly, from each pair of arguments: type system files joined by the path separator,
 * and an XMI file. A line holds the pair's number, a structure's xmi:id or a view's name, a feature and its value.
 */
public class Structures {
  static final PrintStream out = new PrintStream(new BufferedOutputStream(System.out), false, java.nio.charset.StandardCharsets.UTF_8);
  static final Map<FeatureStructure, Integer> ids = new LinkedHashMap<>();
  static int pair;

  public static void main(String[] arguments) throws Exception {
    Map<String, CAS> cases = new HashMap<>();
    for (pair = 0; pair < arguments.length / 2; pair++) {
      try (InputStream in = new FileInputStream(arguments[2 * pair + 1])) {
        if (!cases.containsKey(arguments[2 * pair])) cases.put(arguments[2 * pair], create(arguments[2 * pair]));
        CAS cas = cases.get(arguments[2 * pair]);
        cas.reset();
        XmiSerializationSharedData shared = new XmiSerializationSharedData();
        XmiCasDeserializer.deserialize(in, cas, false, shared);
        print(cas, shared);
      } catch (Exception refusal) {
        line("file", "refused", refusal + " " + refusal.getCause());
      }
    }
    out.flush();
  }

  static CAS create(String files) throws Exception {
    List<TypeSystemDescription> parts = new ArrayList<>();
    for (String file : files.split(File.pathSeparator)) {
      parts.add(UIMAFramework.getXMLParser().parseTypeSystemDescription(new XMLInputSource(file)));
    }
    return CasCreationUtils.createCas(CasCreationUtils.mergeTypeSystems(parts), null, null);
  }

  static void print(CAS cas, XmiSerializationSharedData shared) {
    ids.clear();
    for (int id = 1; id <= shared.getMaxXmiId(); id++) {
      FeatureStructure structure = shared.getFsForXmiId(id);
      if (structure != null && !(structure instanceof SofaFS)) ids.put(structure, id);
    }
    ids.forEach((structure, id) -> features(id.toString(), structure));
    for (Iterator<CAS> views = cas.getViewIterator(); views.hasNext();) {
      CAS view = views.next();
      if (view.getSofa() != null) features(view.getViewName(), view.getSofa());
      for (Iterator<? extends FeatureStructure> members = view.getIndexRepository().getAllIndexedFS(cas.getTypeSystem().getTopType()); members.hasNext();) {
        Integer id = ids.get(members.next());
        if (id != null) line(id.toString(), "indexed in " + view.getViewName(), "yes");
      }
    }
  }

  static void features(String owner, FeatureStructure structure) {
    line(owner, "(type)", structure.getType().getName());
    if (structure.getType().isArray()) line(owner, "(elements)", content(structure));
    for (Feature feature : structure.getType().getFeatures()) {
      if (!feature.getShortName().equals("sofaNum")) line(owner, feature.getShortName(), value(structure, feature));
    }
  }

  static String value(FeatureStructure structure, Feature feature) {
    if (feature.getRange().isPrimitive()) return structure.getFeatureValueAsString(feature);
    return reference(structure.getFeatureValue(feature));
  }

  static String reference(FeatureStructure target) {
    if (target == null) return null;
    if (target instanceof SofaFS) return ((SofaFS) target).getSofaID();
    return ids.containsKey(target) ? "#" + ids.get(target) : content(target);
  }

  /** An array or list that has no id of its own is written out. */
  static String content(FeatureStructure target) {
    List<String> parts = new ArrayList<>();
    if (target instanceof ArrayFS) {
      for (FeatureStructure element : ((ArrayFS<?>) target).toArray()) parts.add(reference(element));
    } else if (target instanceof CommonArrayFS) {
      parts.addAll(Arrays.asList(((CommonArrayFS) target).toStringArray()));
    } else {
      for (Feature feature : target.getType().getFeatures()) parts.add(value(target, feature));
    }
    return parts.toString();
  }

  static void line(String owner, String feature, String value) {
    String text = value == null ? "(unset)" : value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
    out.print(pair + "\t" + owner + "\t" + feature + "\t" + text + "\n");
  }
}
