#include "recipe.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "file_list.h"

char **split_words(const char *text, const char *separators)
{
    const size_t length = strlen(text), max_word_count = length / 2 + 2;
    char **words = malloc(max_word_count * sizeof *words + length + 1);
    if (!words)
        fail_on_file("split_words");
    char *copy = memcpy(words + max_word_count, text, length + 1);
    for (size_t index = 0; (words[index] = strtok(index ? NULL : copy, separators)); index++)
        continue;
    return words;
}

static char *take_variable(const char *name)
{
    const char *value = getenv(name);
    char *copy = strdup(value ? value : "");
    if (!copy)
        fail_on_file(name);
    unsetenv(name);
    return copy;
}

static char **take_list(const char *name)
{
    char *value = take_variable(name);
    char **words = split_words(value, " \t");
    free(value);
    return words;
}

static bool take_flag(const char *name)
{
    char *value = take_variable(name);
    const bool is_set = *value;
    free(value);
    return is_set;
}

void read_recipe(struct recipe *recipe, const char *text)
{
    *recipe = (struct recipe){
        .text = text,
        .target = take_variable("RECIPE_TARGET"),
        .prerequisites = take_list("RECIPE_PREREQUISITES"),
        .order_only_prerequisites = take_list("RECIPE_ORDER_ONLY_PREREQUISITES"),
        .programs = take_list("RECIPE_PROGRAMS"),
        .build_directories = take_list("RECIPE_BUILD_DIRECTORIES"),
        .record_directory = take_variable("RECIPE_RECORD_DIRECTORY"),
        .is_forced = take_flag("RECIPE_FORCE"),
        .is_verbose = take_flag("RECIPE_VERBOSE"),
    };
}

bool is_in_build_directory(const struct recipe *recipe, const char *path)
{
    for (char **directory = recipe->build_directories; *directory; directory++) {
        const size_t length = strlen(*directory);
        if (strncmp(path, *directory, length) == 0 && path[length] == '/')
            return true;
    }
    return false;
}

// Up to the first newline that no backslash escapes.
static size_t measure_line(const char *text)
{
    size_t length = 0;
    while (text[length] && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length;
}

static int run_line(const struct recipe *recipe, const char *line)
{
    const size_t prefix_length = strspn(line, " \t@+-");
    const char *command = line + prefix_length;
    if (!*command)
        return 0;
    if (recipe->is_verbose)
        fprintf(stderr, "%s\n", command);
    const int status = system(command);
    if (WIFSIGNALED(status))
        return 128 + WTERMSIG(status);
    return memchr(line, '-', prefix_length) ? 0 : WEXITSTATUS(status);
}

int run_recipe(const struct recipe *recipe)
{
    signal(SIGXFSZ, SIG_DFL); // if it is ignored, some tools truncate their output and exit with 0
    int status = 0;
    for (const char *text = recipe->text; *text && status == 0; text += *text == '\n') {
        const size_t length = measure_line(text);
        char *line = strndup(text, length);
        if (!line)
            fail_on_file("run_recipe");
        status = run_line(recipe, line);
        free(line);
        text += length;
    }
    return status;
}
