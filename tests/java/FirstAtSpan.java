import java.io.*;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.impl.XmiCasDeserializer;
import org.apache.uima.cas.text.AnnotationFS;
import org.apache.uima.fit.util.CasUtil;
import org.apache.uima.util.*;

/**
 * Takes a type system and an XMI file. For each annotation it prints its span, and the type of the first annotation
 * there, found with the call by which INCEpTION finds the end of a suggested arrow.
 */
public class FirstAtSpan {
  public static void main(String[] arguments) throws Exception {
    var types = UIMAFramework.getXMLParser().parseTypeSystemDescription(new XMLInputSource(arguments[0]));
    CAS cas = CasCreationUtils.createCas(types, null, null);
    try (InputStream in = new FileInputStream(arguments[1])) {
      XmiCasDeserializer.deserialize(in, cas, false);
    }
    for (AnnotationFS each : cas.getAnnotationIndex()) {
      AnnotationFS first = CasUtil.selectAt(cas, cas.getAnnotationType(), each.getBegin(), each.getEnd()).get(0);
      System.out.println(each.getBegin() + " " + each.getEnd() + " " + first.getType().getName());
    }
  }
}
