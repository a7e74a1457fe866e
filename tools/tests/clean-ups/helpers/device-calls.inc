/* SPDX-License-Identifier: GPL-2.0-only */
/* Goes into ARC's driver. A case may make an allocation fail, so none is relied on. */
static void try_device_helpers(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	char *text = devm_kasprintf(dev, GFP_KERNEL, "%d", 42);
	char *copy = devm_kstrdup(dev, text, GFP_KERNEL);

	WARN_ON(copy && strcmp(copy, "42"));
	devm_kfree(dev, copy);
	devm_kfree(dev, text);
	WARN_ON(platform_irq_count(pdev) != (platform_get_irq_optional(pdev, 0) > 0));
	dev_err(dev, "an error, number %d\n", dev_err_probe(dev, -EDOM, "a probe's error\n"));
}
