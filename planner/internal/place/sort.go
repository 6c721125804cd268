package place

// BySize lists the indices of the positive fits, largest first. It is a stable
// radix sort, a byte at a time: real fits are below 256, so it takes one pass.
func BySize(fits []int32) []int32 {
	var allBits int32
	for _, fit := range fits {
		allBits |= fit
	}
	var sorted []int32
	for shift := 0; allBits>>shift > 0; shift += 8 {
		next := bucketStarts(fits, shift)
		pass := make([]int32, next[256])
		put := func(host int32) {
			bucket := bucketOf(fits[host], shift)
			pass[next[bucket]] = host
			next[bucket]++
		}
		if shift == 0 {
			for host, fit := range fits {
				if fit > 0 {
					put(int32(host))
				}
			}
		} else {
			for _, host := range sorted {
				put(host)
			}
		}
		sorted = pass
	}
	return sorted
}

// bucketOf is one byte of a fit, reversed so that the largest comes first.
func bucketOf(fit int32, shift int) uint8 { return 255 - uint8(fit>>shift) }

// bucketStarts gives, for each bucket, the number of positive fits in the buckets before it.
func bucketStarts(fits []int32, shift int) (starts [257]int32) {
	for _, fit := range fits {
		if fit > 0 {
			starts[int(bucketOf(fit, shift))+1]++
		}
	}
	for bucket := 1; bucket < len(starts); bucket++ {
		starts[bucket] += starts[bucket-1]
	}
	return starts
}
