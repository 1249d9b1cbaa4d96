// Makes each kind of mistake that only C can, from several threads, and checks that it is an error and harms nothing.
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sunder.h"

#define REFUSED(call, words) refused(call, words, __LINE__)

static void refused(sunder_error error, const char *words, int line) {
	if (!error || !strstr(error, words)) {
		printf("line %d: got \"%s\", want \"%s\"\n", line, error ? error : "no error", words);
		exit(1);
	}
}

static const sunder_blade level = {.normal = {0, 1, 0}};

static void *blunder(void *unused) {
	sunder_session s = sunder_open(), other = sunder_open();
	sunder_mesh box, gone, made = 1;
	sunder_world world;
	sunder_mesh_list pieces;
	assert(!sunder_block(s, (sunder_vec3){1, 1, 1}, NULL, &box) && !sunder_ball(s, 1, NULL, &gone) && !sunder_dispose(s, gone));
	assert(!sunder_make_world(s, NULL, &world));

	const float three[3] = {0};
	REFUSED(sunder_make_mesh(s, &(sunder_mesh_def){.positions = {NULL, 9}}, &made), "positions: the count is 9, but the data is null");
	assert(made == 0);
	REFUSED(sunder_make_mesh(s, &(sunder_mesh_def){.positions = {three, SIZE_MAX}}, &made), "the limit is");
	REFUSED(sunder_make_mesh(s, &(sunder_mesh_def){.positions = {(const float *)8, 9}}, &made), "abandoned");
	REFUSED(sunder_slice(s, gone, &level, NULL, &pieces), "disposed of");
	REFUSED(sunder_slice(s, 0, &level, NULL, &pieces), "no mesh was given");
	REFUSED(sunder_slice(s, world, &level, NULL, &pieces), "is of a world");
	REFUSED(sunder_slice(other, box, &level, NULL, &pieces), "another session");
	REFUSED(sunder_slice(s, box, NULL, NULL, &pieces), "normal");
	REFUSED(sunder_dispose(s, gone), "disposed of");
	REFUSED(sunder_make_asset(s, 1000, NULL), "1000 is no asset name");
	REFUSED(sunder_world_add(s, world, NULL, NULL), "no mesh was given");
	REFUSED(sunder_world_step(s, world, NAN), "NaN");
	REFUSED(sunder_world_remove(s, world, 7), "nothing in this world");

	sunder_measures half;
	assert(!sunder_slice(s, box, &level, NULL, &pieces) && pieces.count == 2);
	assert(!sunder_mesh_measure(s, pieces.data[1], &half) && half.closed && fabs(half.volume - 0.5) < 0.01);
	sunder_close(other);
	sunder_close(s);
	sunder_close(s);
	REFUSED(sunder_world_step(s, world, 0), "not open");
	return unused;
}

int main(void) {
	pthread_t threads[4];
	for (int i = 0; i < 4; i++) {
		assert(!pthread_create(&threads[i], NULL, blunder, NULL));
	}
	for (int i = 0; i < 4; i++) {
		pthread_join(threads[i], NULL);
	}
	return 0;
}
