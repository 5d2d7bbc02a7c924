package lifedriver;

/** Chooses among the changes that switches.rs has put into one copy of the student's file. */
public final class Switch {
    static int first = -1;
    static int second = -1;
    /** These take time, so they are reported as steps. They use up none, since they are not the student's. */
    static long looks;

    private Switch() {}

    public static boolean isOn(int change) {
        looks++;
        return change == first || change == second;
    }

    /** Lets a choice stand where Java wants a statement. */
    public static void run(Object value) {}
}
