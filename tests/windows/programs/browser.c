// Stands in for the browser, and writes down the link that it is given.
#include <stdio.h>

int wmain(int count, wchar_t **words) {
    FILE *file = count == 2 ? fopen("C:\\opening.txt", "w") : NULL;
    return !file || fprintf(file, "%ls", words[1]) < 0 || fclose(file) || rename("C:\\opening.txt", "C:\\opened.txt");
}
