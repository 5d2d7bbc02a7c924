package lifedriver;

import java.io.OutputStream;

/** Takes what the student's code prints, and keeps only how much it was. */
final class Sink extends OutputStream {
    private long printed;
    private long limit = Long.MAX_VALUE;

    /** Thrown into code that prints without end. */
    static final class Overflow extends Error {
        private static final long serialVersionUID = 1;
    }

    void start(long newLimit) {
        printed = 0;
        limit = newLimit;
    }

    boolean hasPrinted() {
        return printed > 0;
    }

    @Override
    public void write(int oneByte) {
        write(null, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        printed += length;
        if (printed > limit) {
            throw new Overflow();
        }
    }
}
