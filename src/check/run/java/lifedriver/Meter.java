package lifedriver;

/**
 * Counts the work of the student's code, which unlike its time is the same on every machine.
 *
 * A step is one turn of a loop or one call. metering.rs puts the calls to this class into a copy of their file.
 */
public final class Meter {
    /** limits.rs has the same rate. */
    private static final long STEPS_PER_MILLISECOND_ASLEEP = 40_000;
    private static final long STEPS_PER_BYTE_PRINTED = 8;

    private static long allowedSteps;
    private static long stepsLeft = Long.MAX_VALUE;
    private static long stepsAsleep;
    private static long bytesPrinted;
    private static int calledMethods;
    private static int usualThreads;

    /** Thrown into code that has used up what it was allowed. */
    static final class Spent extends Error {
        private static final long serialVersionUID = 1;
    }

    private Meter() {}

    /** Notes how many threads there are before the student's code starts any. */
    static void countThreads() {
        usualThreads = Thread.activeCount();
    }

    static void startTrial(long steps) {
        allowedSteps = steps;
        stepsLeft = steps;
        bytesPrinted = 0;
        startCall();
    }

    /** What earlier calls slept, or called, is not held against this one. */
    static void startCall() {
        stepsAsleep = 0;
        calledMethods = 0;
    }

    public static void step() {
        if (--stepsLeft < 0) {
            throw new Spent();
        }
    }

    /** Each method of the assignment has a bit of its own. */
    public static void enter(int method) {
        calledMethods |= method;
        step();
    }

    /** Stands for a sleep, and returns how long it must really be. With no other thread to wait for, that is 0. */
    public static long sleep(long millis) {
        if (millis < 0 || Thread.activeCount() > usualThreads) {
            return millis;
        }
        stepsAsleep += STEPS_PER_MILLISECOND_ASLEEP * Math.min(millis, Integer.MAX_VALUE);
        stopIfSpent();
        return 0;
    }

    public static long sleep(java.util.concurrent.TimeUnit unit, long time) {
        return sleep(unit.toMillis(time)) == 0 ? 0 : time;
    }

    static void print(int bytes) {
        bytesPrinted += bytes;
        charge(STEPS_PER_BYTE_PRINTED * bytes);
        stopIfSpent();
    }

    /** For work that is done on their behalf. */
    public static void charge(long steps) {
        stepsLeft -= steps;
    }

    /** Their code may have caught the error, so the harness asks again. */
    static void stopIfSpent() {
        if (isSpent()) {
            throw new Spent();
        }
    }

    static boolean isSpent() {
        return stepsLeft < stepsAsleep;
    }

    static boolean wasSpentOnPrinting() {
        return 2 * STEPS_PER_BYTE_PRINTED * bytesPrinted > allowedSteps;
    }

    /** The steps, the methods called, and whether anything was printed. */
    static String reading() {
        return (allowedSteps - stepsLeft + stepsAsleep) + " " + calledMethods + " " + (bytesPrinted > 0);
    }
}
