package lifedriver;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** All that the static fields of the student's classes held at first, so that no board sees what another left. */
final class Statics {
    private final List<Part> parts = new ArrayList<>();
    private final Map<Object, Object> seen = new IdentityHashMap<>();
    private boolean canRestore = true;

    /** A field, or what an array or a collection holds. */
    private abstract static class Part {
        /** The static field that leads to it. */
        String name;

        /** Puts it back, and tells whether it had changed. */
        abstract boolean restore() throws IllegalAccessException;
    }

    /** False if some field holds an object that only loading the classes again puts back. */
    boolean canRestore() {
        return canRestore;
    }

    void note(Class<?> type) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                noteField(field.getName(), null, field);
            }
        }
    }

    /** Puts everything back. Returns the name of a static field whose contents had changed, or an empty string. */
    String restore() throws IllegalAccessException {
        String changed = "";
        for (Part part : parts) {
            if (part.restore() && changed.isEmpty()) {
                changed = part.name;
            }
        }
        return changed;
    }

    private void add(String name, Part part) {
        part.name = name;
        parts.add(part);
    }

    private void noteField(String name, Object owner, Field field) throws IllegalAccessException {
        field.setAccessible(true);
        Object first = field.get(owner);
        if (!Modifier.isFinal(field.getModifiers())) {
            add(name, new Part() {
                @Override
                boolean restore() throws IllegalAccessException {
                    Object now = field.get(owner);
                    field.set(owner, first);
                    return field.getType().isPrimitive() ? !now.equals(first) : now != first;
                }
            });
        }
        noteValue(name, first);
    }

    private void noteValue(String name, Object value) throws IllegalAccessException {
        if (value == null || isFixed(value) || seen.put(value, value) != null) {
            return;
        }
        if (value.getClass().isArray()) {
            noteArray(name, value);
        } else if (value instanceof Collection) {
            noteCollection(name, (Collection<?>) value);
        } else if (value instanceof Map) {
            noteMap(name, (Map<?, ?>) value);
        } else {
            noteObject(name, value);
        }
    }

    private static boolean isFixed(Object value) {
        boolean isBoxedNumber = value instanceof Number && value.getClass().getName().startsWith("java.lang.");
        return isBoxedNumber || value instanceof String || value instanceof Boolean || value instanceof Character;
    }

    private void noteArray(String name, Object array) throws IllegalAccessException {
        int length = Array.getLength(array);
        Object first = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, first, 0, length);
        add(name, new Part() {
            @Override
            boolean restore() {
                boolean hasChanged = !Objects.deepEquals(array, first);
                System.arraycopy(first, 0, array, 0, length);
                Meter.charge(length / 8);
                return hasChanged;
            }
        });
        if (array instanceof Object[]) {
            for (Object item : (Object[]) array) {
                noteValue(name, item);
            }
        }
    }

    private <T> void noteCollection(String name, Collection<T> collection) throws IllegalAccessException {
        List<T> first = new ArrayList<>(collection);
        add(name, new Part() {
            @Override
            boolean restore() {
                if (first.equals(new ArrayList<>(collection))) {
                    return false;
                }
                collection.clear();
                collection.addAll(first);
                return true;
            }
        });
        for (T item : first) {
            noteValue(name, item);
        }
    }

    private <K, V> void noteMap(String name, Map<K, V> map) throws IllegalAccessException {
        Map<K, V> first = new LinkedHashMap<>(map);
        add(name, new Part() {
            @Override
            boolean restore() {
                if (first.equals(map)) {
                    return false;
                }
                map.clear();
                map.putAll(first);
                return true;
            }
        });
        for (V value : first.values()) {
            noteValue(name, value);
        }
    }

    private void noteObject(String name, Object object) throws IllegalAccessException {
        Class<?> type = object.getClass();
        for (; !type.getName().startsWith("java") && type.getClassLoader() != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    noteField(name, object, field);
                }
            }
        }
        if (type == Object.class || type == Enum.class || type.getName().equals("java.lang.Record")) {
            return;
        }
        // Java lets nobody into its own objects, such as a StringBuilder. Their text shows most changes.
        canRestore = false;
        String first = object.toString();
        add(name, new Part() {
            @Override
            boolean restore() {
                return !object.toString().equals(first);
            }
        });
    }
}
