package conwaygame;

import java.util.Locale;

/** Prints to System.out. Numbers and booleans are boxed on the way, and print the same. */
public final class StdOut {
    private StdOut() {}

    public static void println() {
        System.out.println();
    }

    public static void println(Object value) {
        System.out.println(value);
    }

    public static void print() {
        System.out.flush();
    }

    public static void print(Object value) {
        System.out.print(value);
    }

    public static void printf(String format, Object... values) {
        System.out.printf(Locale.US, format, values);
    }

    public static void printf(Locale locale, String format, Object... values) {
        System.out.printf(locale, format, values);
    }
}
