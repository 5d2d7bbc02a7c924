package lifedriver;

import java.io.OutputStream;

/** Takes what the student's code prints, and tells the meter only how much it was. */
final class Sink extends OutputStream {
    @Override
    public void write(int oneByte) {
        Meter.print(1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        Meter.print(length);
    }
}
