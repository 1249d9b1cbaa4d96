// Usage: resume SAVE NEW   Plays on from a save as hosts_test.go does, prints the hash, and saves again.
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "sunder.h"

int main(int argc, char **argv) {
	static uint8_t bytes[1 << 24];
	assert(argc == 3);
	sunder_uint8_list file = {bytes, fread(bytes, 1, sizeof bytes, fopen(argv[1], "rb"))};

	sunder_session s = sunder_open();
	sunder_world world;
	assert(!sunder_load(s, file, &(sunder_load_options){.workers = 2}, &world));
	assert(!sunder_world_explode(s, world, (sunder_vec3){1, 1.5f, 1}, 3e5));
	for (int i = 0; i < 30; i++) {
		assert(!sunder_world_step(s, world, 1.0f / 60));
	}
	uint64_t hash;
	assert(!sunder_world_hash(s, world, &hash) && !sunder_world_save(s, world, &file));
	printf("%" PRIu64 "\n", hash);
	fwrite(file.data, 1, file.count, fopen(argv[2], "wb"));
	return 0;
}
