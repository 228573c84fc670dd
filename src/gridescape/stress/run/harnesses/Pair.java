// LeetCode supplies JavaFX's Pair, which a JDK does not have.
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) {
        super(key, value);
    }

    @Override
    public int hashCode() {
        return java.util.Objects.hash(getKey(), getValue());
    }
}
