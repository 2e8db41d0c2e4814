"""Jumps in Java."""


def test_packages_overloads_and_generics(check_jumps):
    check_jumps(
        {
            "src/io/Writer.java": """package shop.io;
public class «writer»Writer {
  public static final int «limit»LIMIT = 1;
  protected int «field»size;
  public int «method»size() { return ‹field›size; }
  public Writer «text»write(String text) { return this; }
  public Writer «number»write(long number) { return this; }
  public enum Mode { «fast»FAST }
}
""",
            "src/io/Buffer.java": "package shop.io;\npublic class Buffer extends ‹writer›Writer {}\n",
            "src/other/Writer.java": "package other;\npublic class Writer { void write(String text) {} }\n",
            "src/Main.java": """package shop;
import java.util.*;
import shop.io.*;
import static shop.io.Writer.LIMIT;
class Main extends Buffer {
  void run(Map<String, List<‹writer›Writer>> all, Writer.Mode mode, long count) {
    all.get("a").forEach(each -> each.‹text›write("b").‹number›write(count));
    for (var each : all.get("a")) each.‹method›size();
    int total = all.‹external›size() + ‹method›size() + ‹field›size + ‹limit›LIMIT;
    switch (mode) { case ‹fast›FAST: break; }
    ‹likely text›write(unknown);
  }
}
""",
        }
    )
