// Bakes an OBJ file with Recast, as its demo does, and finds paths with Detour. Package navmesh's benchmark runs it.
//
// It reads "x y z x y z" queries from its input. It prints the seconds of the bake and of the mean query in the best
// of 200 rounds. Then it prints each path's length, or -1 if it does not reach its goal.
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <array>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

const float cellSize = 0.3f, cellHeight = 0.2f, height = 2, radius = 0.6f, climb = 0.9f, slope = 45;

struct Model {
	std::vector<float> vertices;
	std::vector<int> triangles;
};

Model read(const char* path) {
	Model model;
	std::ifstream file(path);
	for (std::string line, word; std::getline(file, line);) {
		std::istringstream words(line);
		if (!(words >> word)) continue;
		if (word == "v") {
			for (float number; words >> number;) model.vertices.push_back(number);
		} else if (word == "f") {
			std::vector<int> face;
			while (words >> word) face.push_back(std::stoi(word) - 1);
			for (size_t i = 2; i < face.size(); i++) model.triangles.insert(model.triangles.end(), {face[0], face[i - 1], face[i]});
		}
	}
	return model;
}

void voxelise(rcContext& context, const Model& model, rcCompactHeightfield& open) {
	const int vertices = model.vertices.size() / 3, triangles = model.triangles.size() / 3;
	const int cellsHigh = std::ceil(height / cellHeight), cellsClimbed = std::floor(climb / cellHeight);
	float low[3], high[3];
	int width, depth;
	rcCalcBounds(model.vertices.data(), vertices, low, high);
	rcCalcGridSize(low, high, cellSize, &width, &depth);
	rcHeightfield solid;
	rcCreateHeightfield(&context, solid, width, depth, low, high, cellSize, cellHeight);
	std::vector<unsigned char> areas(triangles);
	rcMarkWalkableTriangles(&context, slope, model.vertices.data(), vertices, model.triangles.data(), triangles, areas.data());
	rcRasterizeTriangles(&context, model.vertices.data(), vertices, model.triangles.data(), areas.data(), triangles, solid, cellsClimbed);
	rcFilterLowHangingWalkableObstacles(&context, cellsClimbed, solid);
	rcFilterLedgeSpans(&context, cellsHigh, cellsClimbed, solid);
	rcFilterWalkableLowHeightSpans(&context, cellsHigh, solid);
	rcBuildCompactHeightfield(&context, cellsHigh, cellsClimbed, solid, open);
	rcErodeWalkableArea(&context, std::ceil(radius / cellSize), open);
}

dtNavMesh* bake(const Model& model) {
	rcContext context(false);
	rcCompactHeightfield& open = *rcAllocCompactHeightfield();
	voxelise(context, model, open);
	rcBuildDistanceField(&context, open);
	rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20);
	rcContourSet& contours = *rcAllocContourSet();
	rcBuildContours(&context, open, 1.3f, 12 / cellSize, contours);
	rcPolyMesh& polygons = *rcAllocPolyMesh();
	rcBuildPolyMesh(&context, contours, 6, polygons);
	rcPolyMeshDetail& detail = *rcAllocPolyMeshDetail();
	rcBuildPolyMeshDetail(&context, polygons, open, 6 * cellSize, cellHeight, detail);
	std::fill_n(polygons.flags, polygons.npolys, 1);

	dtNavMeshCreateParams p = {};
	p.verts = polygons.verts, p.vertCount = polygons.nverts;
	p.polys = polygons.polys, p.polyCount = polygons.npolys, p.nvp = polygons.nvp;
	p.polyAreas = polygons.areas, p.polyFlags = polygons.flags;
	p.detailMeshes = detail.meshes;
	p.detailVerts = detail.verts, p.detailVertsCount = detail.nverts;
	p.detailTris = detail.tris, p.detailTriCount = detail.ntris;
	p.walkableHeight = height, p.walkableRadius = radius, p.walkableClimb = climb;
	p.cs = cellSize, p.ch = cellHeight, p.buildBvTree = true;
	rcVcopy(p.bmin, polygons.bmin);
	rcVcopy(p.bmax, polygons.bmax);
	unsigned char* data;
	int size;
	dtCreateNavMeshData(&p, &data, &size);
	dtNavMesh* mesh = dtAllocNavMesh();
	mesh->init(data, size, DT_TILE_FREE_DATA);
	return mesh;
}

float pathLength(const dtNavMeshQuery& query, const float* from, const float* to) {
	const int most = 512;
	const float reach[3] = {2, 4, 2};
	const dtQueryFilter filter;
	dtPolyRef first, last, corridor[most];
	float start[3], end[3], corners[3 * most], length = 0;
	int polygons = 0, count = 0;
	query.findNearestPoly(from, reach, &filter, &first, start);
	query.findNearestPoly(to, reach, &filter, &last, end);
	if (!first || !last) return -1;
	query.findPath(first, last, start, end, &filter, corridor, &polygons, most);
	query.findStraightPath(start, end, corridor, polygons, corners, nullptr, nullptr, &count, most);
	for (int i = 1; i < count; i++) length += rcVdist(corners + 3 * i - 3, corners + 3 * i);
	return corridor[polygons - 1] == last ? length : -1;
}

double seconds() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

int main(int, char** arguments) {
	const Model model = read(arguments[1]);
	std::vector<std::array<float, 6>> queries;
	for (std::array<float, 6> q; std::cin >> q[0] >> q[1] >> q[2] >> q[3] >> q[4] >> q[5];) queries.push_back(q);

	double start = seconds();
	dtNavMeshQuery query;
	query.init(bake(model), 4096);
	std::cout << seconds() - start << "\n";

	std::vector<float> lengths(queries.size());
	double best = INFINITY;
	for (int round = 0; round < 200; round++) {
		start = seconds();
		for (size_t i = 0; i < queries.size(); i++) lengths[i] = pathLength(query, &queries[i][0], &queries[i][3]);
		best = std::min(best, seconds() - start);
	}
	std::cout << best / queries.size() << "\n";
	for (float length : lengths) std::cout << length << "\n";
}
