package lifedriver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** The student's class, called by reflection so that a missing method fails only its own check. */
final class Student {
    private static final String CLASS = "conwaygame.GameOfLife";
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    private Class<?> type;
    private Constructor<?> constructor;
    private final Map<String, Method> methods = new HashMap<>();
    /** What each static field held at first, so that no board is judged on what an earlier one left. */
    private final Map<Field, Object> statics = new HashMap<>();
    private final List<Collection<?>> emptyAtFirst = new ArrayList<>();
    /** Whether a static field holds some other object, which only loading the class again puts back. */
    private boolean mustReload = true;
    private Object game;

    /** The class lacks something that the course's Driver calls. */
    static final class Missing extends Exception {
        private static final long serialVersionUID = 1;

        Missing(String signature) {
            super("the class has no " + signature);
        }
    }

    /** Loads the student's own classes anew, and leaves all others to the usual loader. */
    private static final class Loader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            boolean isOurs = name.endsWith(".StdIn") || name.endsWith(".StdOut") || name.endsWith(".WeightedQuickUnionUF");
            if (isOurs || !name.startsWith("conwaygame.")) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try {
                if (!CLASS_FILES.containsKey(name)) {
                    CLASS_FILES.put(name, Files.readAllBytes(Paths.get("classes", name.replace('.', '/') + ".class")));
                }
            } catch (java.io.IOException missing) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, CLASS_FILES.get(name), 0, CLASS_FILES.get(name).length);
        }
    }

    /** The innermost line of the student's file in a stack, or 0. */
    static int lineIn(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if ("GameOfLife.java".equals(frame.getFileName())) {
                return Math.max(frame.getLineNumber(), 0);
            }
        }
        return 0;
    }

    void load(String file) throws ReflectiveOperationException, Missing {
        game = null;
        if (mustReload) {
            reload();
        }
        for (Map.Entry<Field, Object> field : statics.entrySet()) {
            field.getKey().set(null, field.getValue());
        }
        for (Collection<?> collection : emptyAtFirst) {
            collection.clear();
        }
        game = constructor.newInstance(file);
    }

    private void reload() throws ReflectiveOperationException, Missing {
        methods.clear();
        statics.clear();
        emptyAtFirst.clear();
        type = Class.forName(CLASS, true, new Loader());
        try {
            constructor = type.getDeclaredConstructor(String.class);
        } catch (NoSuchMethodException missing) {
            throw new Missing("GameOfLife(String)");
        }
        constructor.setAccessible(true);
        mustReload = false;
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                Object value = field.get(null);
                if (!Modifier.isFinal(field.getModifiers())) {
                    statics.put(field, value);
                }
                // An array of ints is a table of directions, which nobody changes.
                boolean isPlain = field.getType().isPrimitive() || value instanceof String || value instanceof int[]
                    || value instanceof int[][];
                if ((value instanceof ArrayList || value instanceof HashSet) && ((Collection<?>) value).isEmpty()) {
                    emptyAtFirst.add((Collection<?>) value);
                } else {
                    mustReload |= value != null && !isPlain;
                }
            }
        }
    }

    /** Calls a method that takes only ints. */
    Object call(Class<?> returns, String name, Object... arguments) throws ReflectiveOperationException, Missing {
        String key = arguments.length == 1 ? name + "(int)" : name;
        Method method = methods.get(key);
        if (method == null) {
            method = find(returns, name, arguments.length);
            methods.put(key, method);
        }
        return method.invoke(game, arguments);
    }

    private Method find(Class<?> returns, String name, int ints) throws Missing {
        for (Method method : type.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == ints
                && (returns == void.class || method.getReturnType() == returns);
            for (Class<?> parameter : method.getParameterTypes()) {
                fits &= parameter == int.class;
            }
            if (fits) {
                method.setAccessible(true);
                return method;
            }
        }
        String[] parameters = {"()", "(int)", "(int, int)"};
        throw new Missing(returns.getSimpleName() + " " + name + parameters[ints]);
    }
}
