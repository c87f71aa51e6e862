import java.io.*;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.impl.*;
import org.apache.uima.json.jsoncas2.*;
import org.apache.uima.util.*;

/**
 * Converts strictly between XMI and JSON CAS, by the files' endings. The arguments come in threes: type system, source
 * and target. It prints a line for each: "OK", or why the source is refused. After --lenient, XMI loses what the type
 * system lacks.
 */
public class Convert {
  public static void main(String[] arguments) throws Exception {
    CAS cas = null;
    boolean lenient = arguments[0].equals("--lenient");
    for (int at = lenient ? 1 : 0; at < arguments.length; at += 3) {
      if (cas == null || !arguments[at].equals(arguments[at - 3])) {
        var types = UIMAFramework.getXMLParser().parseTypeSystemDescription(new XMLInputSource(arguments[at]));
        cas = CasCreationUtils.createCas(types, null, null);
      }
      cas.reset();
      String source = arguments[at + 1], target = arguments[at + 2];
      try (InputStream in = new FileInputStream(source); OutputStream out = new FileOutputStream(target)) {
        if (source.endsWith(".json")) new JsonCas2Deserializer().deserialize(in, cas);
        else XmiCasDeserializer.deserialize(in, cas, lenient);
        if (target.endsWith(".json")) new JsonCas2Serializer().serialize(cas, out);
        else XmiCasSerializer.serialize(cas, out);
        System.out.println("OK");
      } catch (Exception refusal) {
        System.out.println(refusal.toString().lines().findFirst().get());
      }
    }
  }
}
