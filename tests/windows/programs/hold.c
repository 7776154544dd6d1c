// hold FILE shared|alone: keeps a file open until standard input ends, as an indexer or a virus scanner would.
#include <stdio.h>
#include <windows.h>

int wmain(int count, wchar_t **words) {
    if (count != 3) return 2;
    DWORD sharing = wcscmp(words[2], L"alone") == 0 ? 0 : FILE_SHARE_READ;
    if (CreateFileW(words[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) return 1;
    puts("held");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}
