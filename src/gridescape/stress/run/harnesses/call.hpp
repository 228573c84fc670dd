// Reads the arguments for a C++ solution, and writes its result.
#include <cstdio>
#include <string>
#include <vector>

namespace gridescape {
inline int number() {
  static std::FILE* file = std::fopen("arguments.txt", "r");
  int value = 0;
  std::fscanf(file, "%d", &value);
  return value;
}

template <class List, class Read>
List list_of(Read read) {
  List list;
  for (int left = number(); left > 0; --left) list.push_back(read());
  return list;
}

inline std::vector<int> numbers() { return list_of<std::vector<int>>(number); }
inline std::string word() { return list_of<std::string>(number); }
inline char letter() { return word()[0]; }
inline std::vector<char> row() { return list_of<std::vector<char>>(letter); }
inline auto matrix() { return list_of<std::vector<std::vector<int>>>(numbers); }
inline auto strings() { return list_of<std::vector<std::string>>(word); }
inline auto letters() { return list_of<std::vector<std::vector<char>>>(row); }

inline std::string text_of(bool value) { return value ? "true" : "false"; }
inline std::string text_of(const std::string& value) { return value; }

template <class Number>
std::string text_of(Number value) {
  return std::to_string(value);
}

template <class Part>
std::string text_of(const std::vector<Part>& list) {
  std::string text;
  for (const Part& part : list) text += text_of(part) + " ";
  return text;
}

template <class Result>
void answer(const Result& result) {
  std::FILE* file = std::fopen("answer", "w");
  std::fprintf(file, "%s\n", text_of(result).c_str());
  std::fclose(file);
}
}  // namespace gridescape
