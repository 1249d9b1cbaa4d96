// Cuts a mesh, and then drops a vase and follows its shards as a renderer would. After make libsunder:
//
//	cc examples/c/main.c -Ibuild -Lbuild -lsunder -Wl,-rpath,"$PWD/build" -o build/example && build/example
#include <stdio.h>
#include <stdlib.h>

#include "sunder.h"

static void check(sunder_error error) {
	if (error) {
		fprintf(stderr, "%s\n", error);
		exit(1);
	}
}

static void cut_a_pyramid(sunder_session s) {
	const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
	const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
	sunder_mesh pyramid;
	check(sunder_make_mesh(s, &(sunder_mesh_def){.positions = {positions, 12}, .indices = {indices, 12}}, &pyramid));

	sunder_mesh_list pieces;
	check(sunder_slice(s, pyramid, &(sunder_blade){.normal = {0, 1, 0}, .offset = 0.5f}, NULL, &pieces));
	for (size_t i = 0; i < pieces.count; i++) {
		sunder_triangles triangles;
		check(sunder_mesh_triangles(s, pieces.data[i], &triangles));
		printf("piece %zu has %zu triangles\n", i, triangles.indices.count / 3);
		check(sunder_dispose(s, pieces.data[i]));
	}
}

static void drop_a_vase(sunder_session s) {
	sunder_world world;
	sunder_mesh floor;
	sunder_asset vase;
	check(sunder_make_world(s, NULL, &world));
	check(sunder_block(s, (sunder_vec3){20, 1, 20}, NULL, &floor));
	check(sunder_make_asset(s, SUNDER_ASSET_VASE, &vase));
	check(sunder_world_add(s, world, &(sunder_prop_def){.mesh = floor, .position = {0, -0.5f, 0}, .scenery = true}, NULL));
	check(sunder_world_add(s, world, &(sunder_prop_def){.mesh = vase.mesh, .material = "ceramic", .position = {0, 4, 0}}, NULL));

	size_t drawn = 0;
	for (int frame = 0; frame < 90; frame++) {
		check(sunder_world_step(s, world, 1.0f / 60));

		sunder_event_list events;
		check(sunder_world_events(s, world, NULL, &events));
		for (size_t i = 0; i < events.count; i++) {
			if (events.data[i].kind == SUNDER_EVENT_SHATTERED) {
				printf("%s shatters into %zu\n", events.data[i].material, events.data[i].children.count);
			}
		}

		// An engine would upload changes.geometries, and place changes.moved by changes.poses.
		sunder_changes changes;
		check(sunder_world_changes(s, world, NULL, &changes));
		drawn += changes.added.count - changes.removed.count;
	}
	printf("there are %zu pieces to draw\n", drawn);
}

int main(void) {
	sunder_session s = sunder_open();
	cut_a_pyramid(s);
	drop_a_vase(s);
	sunder_close(s);
	return 0;
}
