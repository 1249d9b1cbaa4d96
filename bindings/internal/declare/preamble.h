/* Sunder: real-time destruction, for 64-bit C and C++ and whatever can call them.
 *
 * Units are metres, kilograms, seconds and joules. y is up, the axes are right-handed, and text is UTF-8.
 *
 * Errors     A call returns null, or a message that says what was wrong. Bad input or a stale handle harms nothing.
 * Arguments  They are copied. A field that is zero takes its default, and so do all the fields of a null struct.
 * Results    The last parameter gets the result, which is zero after an error. Pass null if you don't want it.
 * Memory     What a result or a message points to is the library's, and lasts until the same function is called
 *            again in that session. So a list of pieces stays good while you ask for each one's triangles.
 * Handles    Each mesh, model, world or snapshot in a result is yours, until you dispose of it or close the session.
 * Threads    A session runs one call at a time. Sessions share nothing, so give each thread that matters its own.
 *
 * The library holds Go's runtime, which can't be unloaded, and doesn't survive a fork. */
#ifndef SUNDER_H
#define SUNDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if SIZE_MAX != UINT64_MAX
#error "Sunder needs a 64-bit system."
#endif

#ifndef SUNDER_API
#define SUNDER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Null, or what went wrong. */
typedef const char *sunder_error;

/** Holds handles, and the memory of results. */
typedef uint64_t sunder_session;

/** Returns a new session. */
SUNDER_API sunder_session sunder_open(void);

/** Ends a session, with all its handles and results. */
SUNDER_API void sunder_close(sunder_session session);

/** Ends the handle of a mesh, a model, a world or a snapshot. What was made from it, such as a prop from a mesh, goes on. */
SUNDER_API sunder_error sunder_dispose(sunder_session session, uint64_t handle);
